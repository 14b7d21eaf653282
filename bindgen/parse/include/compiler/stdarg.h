#ifndef __GNUC_VA_LIST
#define __GNUC_VA_LIST
#define _VA_LIST
#define _VA_LIST_DEFINED
typedef __builtin_va_list __gnuc_va_list;
typedef __builtin_va_list va_list; /* Even where it is not asked for, so that it always has this header. */
#endif

#if !defined __need___va_list && !defined _STDARG_H
#define _STDARG_H
#define va_start __builtin_va_start
#define va_arg __builtin_va_arg
#define va_copy __builtin_va_copy
#define __va_copy __builtin_va_copy
#define va_end __builtin_va_end
#endif
#undef __need___va_list
