import macro_pointers as lib

assert lib.queue_number(lib.MP_QUEUE_LOCAL) == 2
