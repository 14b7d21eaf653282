with Logs; use Logs;

package Lifetimes is
   procedure Finalization (Into : Log_Access; One : Integer);
   procedure Failing_Finalization (Into : Log_Access; One : Integer);
   procedure Allocation (Into : Log_Access; One : Integer);
   procedure Own_Pool (Into : Log_Access; One : Integer);
end Lifetimes;
