--  The runner writes The_Test, as a renaming of the test's main procedure.

with Report;
with The_Test;

package body Kernel is
   procedure Run (Has_Passed : Verdict) is
   begin
      The_Test;
      Has_Passed.all := Report.Has_Finished and not Report.Has_Failed;
   end Run;
end Kernel;
