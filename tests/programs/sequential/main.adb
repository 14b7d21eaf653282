--  The sequential language does in a kernel what it does on the host.

with Expectations;
with Scenarios;

procedure Main is
begin
   Scenarios.Checks.Check;
   Scenarios.Propagation.Check;
   Scenarios.Reraising.Check;
   Scenarios.Occurrences.Check;
   Scenarios.Finalization.Check;
   Scenarios.Failing_Finalization.Check;
   Scenarios.Allocation.Check;
   Scenarios.Own_Pool.Check;
   Scenarios.Unconstrained.Check;
   Scenarios.Operators.Check;
   Scenarios.Several_Sources.Check;
   Scenarios.Access_Values.Check;
   Scenarios.Local_Sizes.Check;
   Scenarios.Class_Wide.Check;
   Scenarios.Nested_Access.Check;
   Scenarios.Real_Arrays.Check;
   Scenarios.Complex_Arrays.Check;
   Scenarios.Strings.Check;
   Scenarios.Containers.Check;
   Expectations.Conclude ("sequential");
end Main;
