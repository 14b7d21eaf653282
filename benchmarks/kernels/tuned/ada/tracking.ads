--  The tracking of targets by radar. ../cuda_c/tracking.cu has the same kernel.

with Ada.Numerics.Real_Arrays; use Ada.Numerics.Real_Arrays;

package Tracking is

   subtype State_Index is Integer range 1 .. 4;
   subtype Plot_Index is Integer range 1 .. 2;

   subtype State_Vector is Real_Vector (State_Index);
   type State_Vectors is array (Positive range <>) of State_Vector;
   type State_Vectors_Access is access all State_Vectors;

   subtype State_Matrix is Real_Matrix (State_Index, State_Index);
   type State_Matrix_Access is access all State_Matrix;
   type State_Matrices is array (Positive range <>) of State_Matrix;
   type State_Matrices_Access is access all State_Matrices;

   subtype Sensor_Matrix is Real_Matrix (Plot_Index, State_Index);
   type Sensor_Matrix_Access is access all Sensor_Matrix;

   subtype Plot_Matrix is Real_Matrix (Plot_Index, Plot_Index);
   type Plot_Matrix_Access is access all Plot_Matrix;

   subtype Plot is Real_Vector (Plot_Index);
   type Plot_Table is array (Positive range <>, Positive range <>) of Plot;
   type Plot_Table_Access is access all Plot_Table;
   --  By scan and target.

   type Detections is array (Positive range <>, Positive range <>) of Boolean;
   type Detections_Access is access all Detections;

   procedure Kalman_Filter
     (Motion, Motion_Noise : State_Matrix_Access;
      Sensor               : Sensor_Matrix_Access;
      Sensor_Noise         : Plot_Matrix_Access;
      Plots                : Plot_Table_Access;
      Seen                 : Detections_Access;
      States               : State_Vectors_Access;
      Covariances          : State_Matrices_Access)
   with CUDA_Global;
   --  Carries each target's state and covariance through all the scans. A scan
   --  that has not seen the target only predicts.

end Tracking;
