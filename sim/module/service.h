/* The PC's side of storage, within a module: port.h's drive, on whatever disk twin64 lends it. */
#ifndef SIM_MODULE_SERVICE_H
#define SIM_MODULE_SERVICE_H

#include <twin64/module.h>
#include <twin64/storage.h>

extern struct module_drive service_drive;

/* Answers the waiting request, with `recorded` if that is given. Returns a copy of the answer. */
const struct storage_reply *service_serve(const struct storage_reply *recorded);

#endif
