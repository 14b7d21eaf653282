with Array_Results;
with Comparison;
with Handlers;
with Libraries;
with Lifetimes;
with Results;

package Scenarios is
   package Checks is new Comparison
     ("checks", Handlers.Checks);
   package Propagation is new Comparison
     ("propagation", Handlers.Propagation);
   package Reraising is new Comparison
     ("reraising", Handlers.Reraising);
   package Occurrences is new Comparison
     ("occurrences", Handlers.Occurrences);
   package Finalization is new Comparison
     ("finalization", Lifetimes.Finalization);
   package Failing_Finalization is new Comparison
     ("failing finalization", Lifetimes.Failing_Finalization);
   package Allocation is new Comparison
     ("allocation", Lifetimes.Allocation);
   package Own_Pool is new Comparison
     ("own pool", Lifetimes.Own_Pool);
   package Unconstrained is new Comparison
     ("unconstrained", Results.Unconstrained);
   package Operators is new Comparison
     ("operators", Array_Results.Operators);
   package Several_Sources is new Comparison
     ("several sources", Array_Results.Several_Sources);
   package Access_Values is new Comparison
     ("access values", Array_Results.Access_Values);
   package Local_Sizes is new Comparison
     ("local sizes", Array_Results.Local_Sizes);
   package Class_Wide is new Comparison
     ("class wide", Results.Class_Wide);
   package Nested_Access is new Comparison
     ("nested access", Results.Nested_Access);
   package Real_Arrays is new Comparison
     ("real arrays", Libraries.Real_Arrays);
   package Complex_Arrays is new Comparison
     ("complex arrays", Libraries.Complex_Arrays);
   package Strings is new Comparison
     ("strings", Libraries.Strings);
   package Containers is new Comparison
     ("containers", Libraries.Containers);
end Scenarios;
