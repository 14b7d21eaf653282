#ifndef BINDGEN_STDARG_H
#define BINDGEN_STDARG_H
#define __GNUC_VA_LIST
typedef __builtin_va_list __gnuc_va_list;
typedef __builtin_va_list va_list;
#define va_start __builtin_va_start
#define va_arg __builtin_va_arg
#define va_copy __builtin_va_copy
#define va_end __builtin_va_end
#endif
