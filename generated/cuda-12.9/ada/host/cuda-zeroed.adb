with CUDA.Marshalling;

function CUDA.Zeroed return Item is
   Result : aliased Item;
begin
   Marshalling.Clear (Result'Address, Item'Object_Size / 8);
   return Result;
end CUDA.Zeroed;
