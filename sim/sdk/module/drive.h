/* The PC's side of storage, within a module: port.h's drive, on the disk that twin64 attaches. */
#ifndef SIM_SDK_MODULE_DRIVE_H
#define SIM_SDK_MODULE_DRIVE_H

#include <twin64/module.h>
#include <twin64/storage.h>

extern struct module_drive attached_drive;

/* Answers the waiting request, with `recorded` if that is given. Returns a copy of the answer. */
const struct storage_reply *drive_serve_request(const struct storage_reply *recorded);

#endif
