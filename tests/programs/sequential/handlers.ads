with Logs; use Logs;

package Handlers is
   Too_Odd : exception;

   procedure Checks (Into : Log_Access; One : Integer);
   procedure Propagation (Into : Log_Access; One : Integer);
   procedure Reraising (Into : Log_Access; One : Integer);
   procedure Occurrences (Into : Log_Access; One : Integer);
end Handlers;
