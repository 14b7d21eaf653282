--  The analysis of graphs. ../cuda_c/graphs.cu has the same kernel.

package Graphs is

   subtype Vertex is Positive;
   subtype Edge is Positive;

   type Vertex_List is array (Edge range <>) of Vertex;
   type Vertex_List_Access is access all Vertex_List;

   type Edge_Index is array (Vertex range <>) of Edge;
   type Edge_Index_Access is access all Edge_Index;

   type Counts is array (Edge range <>) of Natural;
   type Counts_Access is access all Counts;

   procedure Count_Triangles
     (Starts : Edge_Index_Access; Sources, Targets : Vertex_List_Access; Found : Counts_Access)
   with CUDA_Global;
   --  Counts each triangle at the edge between its two lowest vertices. An edge
   --  leads to the higher vertex, and edges are sorted by source and then target.
   --  Those from V are Starts (V) .. Starts (V + 1) - 1.

end Graphs;
