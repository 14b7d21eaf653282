with Logs; use Logs;

package Libraries is
   procedure Real_Arrays (Into : Log_Access; One : Integer);
   procedure Complex_Arrays (Into : Log_Access; One : Integer);
   procedure Strings (Into : Log_Access; One : Integer);
   procedure Containers (Into : Log_Access; One : Integer);
end Libraries;
