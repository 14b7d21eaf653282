with Logs; use Logs;

package Results is
   procedure Unconstrained (Into : Log_Access; One : Integer);
   procedure Class_Wide (Into : Log_Access; One : Integer);
   procedure Nested_Access (Into : Log_Access; One : Integer);
end Results;
