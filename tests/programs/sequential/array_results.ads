--  Functions whose results are arrays of no fixed size.

with Logs; use Logs;

package Array_Results is
   procedure Operators (Into : Log_Access; One : Integer);
   procedure Several_Sources (Into : Log_Access; One : Integer);
   procedure Access_Values (Into : Log_Access; One : Integer);
   procedure Local_Sizes (Into : Log_Access; One : Integer);
end Array_Results;
