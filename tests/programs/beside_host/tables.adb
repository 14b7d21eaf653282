with Ada.Calendar;
with Ada.Command_Line;
with Ada.Containers.Vectors;
with Ada.Strings.Fixed;
with Ada.Strings.Unbounded;
with Ada.Text_IO;
with CUDA.Device;
with CUDA.Device_Arrays;

package body Tables is
   type Vector_Access is access all Vector;
   package On_Device is new CUDA.Device_Arrays (Positive, Integer, Vector);
   function View is new On_Device.View (Vector_Access);

   function Computed (Value : Integer) return Integer is (Value) with No_Inline;

   --  What the kernel reads, each with its own way to a value.

   Size    : constant Positive := Computed (10);
   Squares : Vector (1 .. Size);
   Base    : aliased Integer := 0;
   Alias   : constant access Integer := Base'Access;
   Filled  : Vector (1 .. 2);
   Title   : constant String := Ada.Strings.Fixed."*" (Computed (30), 'x');
   Seed    : Integer := Computed (2);
   Derived : Integer;

   procedure Fill (Item : out Vector) is
   begin
      Item := (others => 100);
   end Fill;

   --  What only the host can have, or has room for. Some of it reads the above.

   package Lists is new Ada.Containers.Vectors (Positive, Integer);

   Started   : constant Ada.Calendar.Time := Ada.Calendar.Clock;
   Name      : Ada.Strings.Unbounded.Unbounded_String :=
     Ada.Strings.Unbounded.To_Unbounded_String (Ada.Command_Line.Command_Name);
   Log       : Ada.Text_IO.File_Type;
   History   : Lists.Vector;
   Huge      : constant Vector_Access := new Vector (1 .. 50_000_000);
   Workspace : On_Device.Device_Array := On_Device.Allocate (1, Size);
   Uploaded  : On_Device.Device_Array := On_Device.Allocate (1, 2);

   protected Calls is
      procedure Add;
   private
      Count : Natural := 0;
   end Calls;

   protected body Calls is
      procedure Add is
      begin
         Count := Count + 1;
      end Add;
   end Calls;

   task Watch is
      entry Never;
   end Watch;

   task body Watch is
   begin
      accept Never;
   end Watch;

   procedure Stop is
   begin
      abort Watch;
   end Stop;

   procedure Look_Up (Keys : Vector_Access) with CUDA_Global;

   procedure Look_Up (Keys : Vector_Access) is
      Key : Integer renames Keys (Keys'First + CUDA.Device.Global_Index);
   begin
      Key := Squares (Key) + Base + Filled (1) + Filled (2) + Title'Length + Derived;
   end Look_Up;

   function Looked_Up (Keys : Vector) return Vector is
      Copy : constant On_Device.Device_Array := On_Device.To_Device (Keys);
   begin
      Calls.Add;
      History.Append (Keys'Length);
      pragma CUDA_Execute (Look_Up (View (Copy)), 1, Keys'Length);
      return Copy.To_Host;
   end Looked_Up;
begin
   for Key in Squares'Range loop
      Squares (Key) := Key**2;
   end loop;
   Alias.all := 1000;
   Fill (Filled);
   Derived := Seed * Seed;
   Huge (Size) := Derived;
   Workspace.Copy_From (Squares);
   Uploaded.Copy_From (Filled);
   Ada.Text_IO.Put_Line ("elaborated with" & Size'Image);
end Tables;
