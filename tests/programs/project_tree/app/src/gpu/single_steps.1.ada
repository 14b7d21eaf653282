--  Its body is in no file.

with Steps;

package Single_Steps is new Steps.Stepping (1);
