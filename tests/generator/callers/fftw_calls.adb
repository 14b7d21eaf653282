with Interfaces.C; use Interfaces.C;
with fftw3_h; use fftw3_h;

procedure Main is
   type Samples is array (1 .. 4) of aliased fftw_complex;
   Signal   : Samples := (2 => (1.0, 0.0), others => (0.0, 0.0));
   Spectrum : Samples;
   Plan     : constant fftw_plan :=
     fftw_plan_dft_1d (4, Signal (1)'Access, Spectrum (1)'Access, FFTW_FORWARD, FFTW_ESTIMATE);
begin
   fftw_execute (Plan);
   fftw_destroy_plan (Plan);
   pragma Assert (Spectrum = ((1.0, 0.0), (0.0, -1.0), (-1.0, 0.0), (0.0, 1.0)));
end Main;
