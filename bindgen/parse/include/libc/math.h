#ifndef BINDGEN_MATH_H
#define BINDGEN_MATH_H
double fabs(double);
double sqrt(double);
float fabsf(float);
float sqrtf(float);
#endif
