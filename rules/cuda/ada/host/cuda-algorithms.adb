with CUDA.Primitives;
with CUDA.Scratch;
with Interfaces;
with System.Storage_Elements;

package body CUDA.Algorithms is
   use System.Storage_Elements;
   use type System.Address;

   procedure Release_Scratch renames Scratch.Release_Unused;

   function Share_At
     (Tile, Tile_Length, In_Tile : Natural; Length : Position) return Share
   is
      Most  : constant Position := Position (Tile_Length);
      Start : constant Position := Position (Tile) * Most;
      First : constant Position := Start + Position (In_Tile);
      Left  : constant Position :=
        (if First < Length then Position'Min (Length - First, Most) else 0);
   begin
      return (First    => First,
              Left     => Natural (Left),
              Is_Whole => Start + Most <= Length);
   end Share_At;

   procedure Copy_Bytes (To, From : System.Address; Count : Position) is
      Unused : constant System.Address :=
        Primitives.Copied (To, From, Interfaces.Unsigned_64 (Count));
   begin
      null;
   end Copy_Bytes;

   procedure Check_Length (Name : String; Item : Span; Wanted : Position) is
   begin
      if Item.Length /= Wanted then
         raise Constraint_Error with
           Name & " has" & Position'Image (Item.Length)
           & " elements, and must have" & Position'Image (Wanted);
      end if;
   end Check_Length;

   function Beyond (Item : Span) return System.Address is
     (Item.Start + Storage_Offset (Item.Length * Item.Element_Bytes));

   function Overlap (One, Other : Span) return Boolean is
     (One.Length > 0 and then Other.Length > 0
      and then One.Start < Beyond (Other) and then Other.Start < Beyond (One));

   procedure Check_Apart (Names : String; One, Other : Span) is
   begin
      if Overlap (One, Other) then
         raise Constraint_Error with Names & " overlap. Use two arrays";
      end if;
   end Check_Apart;

   procedure Check_Apart_Or_Same (Names : String; One, Other : Span) is
      Are_Same : constant Boolean :=
        One.Start = Other.Start and One.Element_Bytes = Other.Element_Bytes;
   begin
      if Overlap (One, Other) and not Are_Same then
         raise Constraint_Error with
           Names & " overlap in part. Let them start at the same element, "
           & "or use two arrays";
      end if;
   end Check_Apart_Or_Same;

end CUDA.Algorithms;
