with CUDA.Device;

package body Tracking is

   function Inverted (M : Plot_Matrix) return Plot_Matrix is
      Scale : constant Float := 1.0 / (M (1, 1) * M (2, 2) - M (1, 2) * M (2, 1));
   begin
      return ((Scale * M (2, 2), -Scale * M (1, 2)), (-Scale * M (2, 1), Scale * M (1, 1)));
   end Inverted;

   procedure Kalman_Filter
     (Motion, Motion_Noise : State_Matrix_Access;
      Sensor               : Sensor_Matrix_Access;
      Sensor_Noise         : Plot_Matrix_Access;
      Plots                : Plot_Table_Access;
      Seen                 : Detections_Access;
      States               : State_Vectors_Access;
      Covariances          : State_Matrices_Access)
   is
      Target     : constant Positive := CUDA.Device.Global_Index + 1;
      State      : State_Vector;
      Covariance : State_Matrix;

      procedure Predict is
      begin
         State := Motion.all * State;
         Covariance := Motion.all * Covariance * Transpose (Motion.all) + Motion_Noise.all;
      end Predict;

      procedure Correct (Measured : Plot) is
         Cross  : constant Real_Matrix := Covariance * Transpose (Sensor.all);
         Spread : constant Plot_Matrix := Sensor.all * Cross + Sensor_Noise.all;
         Gain   : constant Real_Matrix := Cross * Inverted (Spread);
      begin
         State := State + Gain * (Measured - Sensor.all * State);
         Covariance := Covariance - Gain * (Sensor.all * Covariance);
      end Correct;
   begin
      if Target not in States'Range then
         return;
      end if;
      State := States (Target);
      Covariance := Covariances (Target);
      for Scan in Plots'Range (1) loop
         Predict;
         if Seen (Scan, Target) then
            Correct (Plots (Scan, Target));
         end if;
      end loop;
      States (Target) := State;
      Covariances (Target) := Covariance;
   end Kalman_Filter;

end Tracking;
