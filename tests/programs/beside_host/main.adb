with Expectations; use Expectations;
with Tables;       use Tables;

procedure Main is
begin
   Stop;
   Expect (Looked_Up ((3, 10)) = (1243, 1334), "what the kernel reads is elaborated");
   Conclude ("beside the host");
end Main;
