#include "base/statics.h"

static void add_range(struct statics *statics, uintptr_t start, uintptr_t end)
{
    if (start < end && statics->count < STATICS_MAX_RANGES) {
        /* NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as numbers */
        statics->ranges[statics->count++] = (struct statics_range){(uint8_t *)start, end - start};
    }
}

#if defined(_WIN32)
struct statics statics_find(const void *address)
{
    struct statics statics = {0};
    MEMORY_BASIC_INFORMATION region;
    VirtualQuery(address, &region, sizeof region);
    const uint8_t *const base = region.AllocationBase;
    const IMAGE_NT_HEADERS *const headers =
        (const void *)(base + ((const IMAGE_DOS_HEADER *)region.AllocationBase)->e_lfanew);
    const IMAGE_SECTION_HEADER *section = IMAGE_FIRST_SECTION(headers);
    for (size_t left = headers->FileHeader.NumberOfSections; left-- > 0; ++section) {
        const uintptr_t start = (uintptr_t)base + section->VirtualAddress;
        if (memcmp(section->Name, ".data", 6) == 0 || memcmp(section->Name, ".bss", 5) == 0) {
            add_range(&statics, start, start + section->Misc.VirtualSize);
        }
    }
    return statics;
}
#elif defined(__APPLE__)
#include <dlfcn.h>
#include <mach-o/getsect.h>

struct statics statics_find(const void *address)
{
    struct statics statics = {0};
    Dl_info library;
    unsigned long size = 0;
    if (dladdr(address, &library) != 0) {
        const uintptr_t start = (uintptr_t)getsegmentdata(library.dli_fbase, "__DATA", &size);
        add_range(&statics, start, start + size);
    }
    return statics;
}
#else
#include <link.h>

struct search {
    uintptr_t address;
    struct statics found;
};

/* The start of a writable segment may have been made read-only since it was relocated. */
static int try_library(struct dl_phdr_info *library, size_t size, void *context)
{
    (void)size;
    struct search *const search = context;
    const ElfW(Phdr) *const end = library->dlpi_phdr + library->dlpi_phnum;
    uintptr_t read_only_end = 0;
    bool has_address = false;
    for (const ElfW(Phdr) *part = library->dlpi_phdr; part < end; ++part) {
        const uintptr_t start = library->dlpi_addr + part->p_vaddr;
        has_address |= part->p_type == PT_LOAD && search->address - start < part->p_memsz;
        read_only_end = part->p_type == PT_GNU_RELRO ? start + part->p_memsz : read_only_end;
    }
    for (const ElfW(Phdr) *part = library->dlpi_phdr; has_address && part < end; ++part) {
        const uintptr_t start = library->dlpi_addr + part->p_vaddr;
        if (part->p_type == PT_LOAD && (part->p_flags & PF_W) != 0) {
            add_range(&search->found, start > read_only_end ? start : read_only_end,
                      start + part->p_memsz);
        }
    }
    return has_address;
}

struct statics statics_find(const void *address)
{
    struct search search = {.address = (uintptr_t)address};
    dl_iterate_phdr(try_library, &search);
    return search.found;
}
#endif

/* AddressSanitizer would stop memcpy at the gaps that it keeps between variables. */
__attribute__((no_sanitize("address"))) static void copy(volatile uint8_t *to, const uint8_t *from,
                                                         size_t size)
{
    for (size_t at = 0; at < size; ++at) {
        to[at] = from[at];
    }
}

void statics_save(const struct statics *statics, struct buffer *to)
{
    for (size_t at = 0; at < statics->count; ++at) {
        const struct statics_range range = statics->ranges[at];
        copy(buffer_extend(to, range.size), range.start, range.size);
    }
}

void statics_restore(const struct statics *statics, struct message *from)
{
    for (size_t at = 0; at < statics->count; ++at) {
        const struct statics_range range = statics->ranges[at];
        copy(range.start, message_take_bytes(from, range.size).bytes, range.size);
    }
}
