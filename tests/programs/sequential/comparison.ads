--  Runs a scenario on the host and in each of many threads, and expects the same
--  log from all. One is given at run time, so that no compiler sees the outcome.

with Logs; use Logs;

generic
   Name : String;
   with procedure Scenario (Into : Log_Access; One : Integer);
package Comparison is
   procedure Check;
end Comparison;
