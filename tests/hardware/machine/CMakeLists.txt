twin64_add_test(machine machine.c)
