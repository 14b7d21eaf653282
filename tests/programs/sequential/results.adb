with Ada.Tags;
with Ada.Text_IO;

package body Results is
   procedure Unconstrained (Into : Log_Access; One : Integer) is
      type Grid is array (Integer range <>, Integer range <>) of Long_Float;
      type Buffer (Size : Natural) is record
         Text : String (1 .. Size);
      end record;

      function Reversed (Text : String) return String is
        (if Text = "" then "" else Reversed (Text (Text'First + 1 .. Text'Last)) & Text (Text'First));

      function Filled (Low, High : Integer) return Grid is
        (Low .. High => (High .. High + 1 => Long_Float (Low)));

      function Wrapped (Text : String) return Buffer is (Text'Length, Text);

      Made : constant Grid := Filled (-One, 2);
   begin
      --  The secondary stack could not hold all of these at once.
      for Round in 1 .. 300 loop
         if Reversed (Reversed (Round'Image)) /= Round'Image then
            Note (Into, "wrong in round" & Round'Image);
         end if;
      end loop;
      Note (Into, Made'First (1)'Image & Made'Last (2)'Image & Made (0, 3)'Image);
      Note (Into, Wrapped (Reversed ("drawer" & One'Image)).Text);
   end Unconstrained;

   package Shapes is
      type Measured is interface;
      function Area (Item : Measured) return Integer is abstract;

      type Shape is abstract tagged null record;
      procedure Print (Item : Shape; File : Ada.Text_IO.File_Type; Width : Float);
      --  For the host alone, though it is in the dispatch table.

      type Square is new Shape and Measured with record
         Side : Integer;
      end record;
      overriding function Area (Item : Square) return Integer is (Item.Side**2);
   end Shapes;

   package body Shapes is
      procedure Print (Item : Shape; File : Ada.Text_IO.File_Type; Width : Float) is
      begin
         Ada.Text_IO.Put_Line (File, Width'Image);
      end Print;
   end Shapes;

   procedure Class_Wide (Into : Log_Access; One : Integer) is
      use Shapes;

      type Cube is new Square with record
         Faces : Integer;
      end record;
      overriding function Area (Item : Cube) return Integer is (Item.Faces * Item.Side**2 + One);

      function Made (Kind : Integer) return Measured'Class is
        (if Kind = 1 then Measured'Class (Square'(Side => 3))
         else Measured'Class (Square'(Side => Kind)));

      function Copied (Item : Square'Class) return Square'Class is (Item);

      --  GNAT prepares for tasks in a limited class-wide object.
      type Token is tagged limited record
         Number : Integer;
      end record;

      function Issued return Token'Class is (Token'(Number => 7 * One));

      Ticket : constant Token'Class := Issued;
   begin
      Note (Into, Ticket.Number'Image);
      Note (Into, Made (One).Area'Image & Made (5 * One).Area'Image);
      Note (Into, Ada.Tags.Expanded_Name (Made (One)'Tag));
      declare
         Local : constant Cube := (Side => 2, Faces => 6);
      begin
         Note (Into, Square'Class (Local).Area'Image);
         Note (Into, Copied (Local).Area'Image);
      exception
         when Program_Error =>
            Note (Into, "the type is too deep for that result");
      end;
   end Class_Wide;

   function Sum (Last : Integer; Term : access function (X : Integer) return Integer) return Integer is
     (if Last = 0 then 0 else Term (Last) + Sum (Last - 1, Term));

   function Twice (X : Integer) return Integer is (2 * X);

   procedure Nested_Access (Into : Log_Access; One : Integer) is
      Calls : Natural := 0;

      function Row (Outer : Integer) return Integer is
         function Cell (Inner : Integer) return Integer is
         begin
            Calls := Calls + One;
            return Outer * Inner;
         end Cell;
      begin
         return Sum (Outer, Cell'Access);
      end Row;
   begin
      Note (Into, Sum (4, Row'Access)'Image);
      Note (Into, Calls'Image & Sum (4, Twice'Access)'Image);
   end Nested_Access;
end Results;
