#include "module/hooks.h"

struct module_hooks module_hooks;
