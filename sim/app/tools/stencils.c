/*
 * twin64-stencils OBJECT HEADER: writes the functions of the compiled stencils.c as the structs of
 * hardware/cpu/stencil.h. It reads x86-64 ELF, with a section for each function.
 *
 * If a compiler's options have made code that cannot be copied, it says so, and twin64 interprets.
 */
#include <elf.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"

enum {
    MAX_OBJECT_SIZE = 100000000,
    JUMP_OPCODE = 0xE9,
    JUMP_SIZE = 5
};

struct object {
    const uint8_t *bytes;
    const Elf64_Ehdr *header;
    const Elf64_Shdr *sections;
    struct buffer output;
    const char *unknown; /* a symbol that is no hole, or NULL */
};

/* The sections of one function, as enum stencil_part. Each is 0 if there is none. */
struct function {
    const char *name;
    size_t sections[2];
    size_t sizes[2];
    size_t patch_count;
    bool may_exit;
};

static const char *string_at(const struct object *object, size_t section, size_t offset)
{
    return (const char *)object->bytes + object->sections[section].sh_offset + offset;
}

/* What follows this prefix in the section's name, or NULL. */
static const char *name_after(const struct object *object, size_t section, const char *prefix)
{
    const char *const name =
        string_at(object, object->header->e_shstrndx, object->sections[section].sh_name);
    return strncmp(name, prefix, strlen(prefix)) == 0 ? name + strlen(prefix) : NULL;
}

static void print_patch(struct object *object, struct function *function, size_t part,
                        const Elf64_Shdr *symbols, const Elf64_Rela *relocation)
{
    const Elf64_Sym *const symbol =
        (const Elf64_Sym *)(object->bytes + symbols->sh_offset) + ELF64_R_SYM(relocation->r_info);
    const char *const name = string_at(object, symbols->sh_link, symbol->st_name);
    const uint64_t type = ELF64_R_TYPE(relocation->r_info);
    const bool is_relative = type == R_X86_64_PC32 || type == R_X86_64_PLT32;
    const char *const hole = strncmp(name, "hole_", 5) == 0              ? name + 5
                             : symbol->st_shndx == SHN_UNDEF             ? NULL
                             : symbol->st_shndx == function->sections[0] ? "hot"
                             : symbol->st_shndx == function->sections[1] ? "cold"
                                                                         : NULL;
    const bool is_next = strcmp(name, "hole_next") == 0;
    const bool is_exit = strcmp(name, "hole_exit") == 0;
    function->may_exit |= is_exit;
    const bool is_address =
        is_next || is_exit || strcmp(name, "hole_link") == 0 || symbol->st_shndx != SHN_UNDEF;
    if (hole == NULL || (part != 0 && strcmp(hole, "link") == 0) ||
        !(is_address ? is_relative : type == R_X86_64_32 || type == R_X86_64_32S)) {
        object->unknown = name;
        return;
    }
    /* A last jump to the next stencil is left out, since that one follows. */
    const char *const code = string_at(object, function->sections[part], relocation->r_offset);
    if (is_next && part == 0 && relocation->r_offset + 4 == function->sizes[0] &&
        (uint8_t)code[-1] == JUMP_OPCODE) {
        function->sizes[0] -= JUMP_SIZE;
        return;
    }
    buffer_print(&object->output, "{%zu, HOLE_%s, %d, %d, %d}, ", part, hole, is_relative,
                 (int)relocation->r_offset, (int)relocation->r_addend + (int)symbol->st_value);
    ++function->patch_count;
}

static void print_patches(struct object *object, struct function *function, size_t part)
{
    for (const Elf64_Shdr *section = object->sections;
         section < object->sections + object->header->e_shnum; ++section) {
        if (section->sh_type == SHT_RELA && section->sh_info == function->sections[part]) {
            const Elf64_Rela *const first =
                (const Elf64_Rela *)(object->bytes + section->sh_offset);
            for (size_t at = 0; at < section->sh_size / sizeof *first; ++at) {
                print_patch(object, function, part, &object->sections[section->sh_link],
                            first + at);
            }
        }
    }
}

static void print_function(struct object *object, struct function function)
{
    struct buffer *const output = &object->output;
    for (size_t section = 0; section < object->header->e_shnum; ++section) {
        const char *const name = name_after(object, section, ".text.unlikely.");
        if (name != NULL && strcmp(name, function.name) == 0) {
            function.sections[1] = section;
        }
    }
    buffer_print(output, "static const struct patch patches_%s[] = {", function.name);
    for (size_t part = 0; part < 2 && function.sections[part] != 0; ++part) {
        function.sizes[part] = object->sections[function.sections[part]].sh_size;
        print_patches(object, &function, part);
    }
    buffer_print(output, "{0}};\nstatic const struct stencil stencil_%s = {{", function.name);
    for (size_t part = 0; part < 2; ++part) {
        buffer_print(output, "\"");
        for (size_t at = 0; at < function.sizes[part]; ++at) {
            buffer_print(output, "\\x%02X",
                         (uint8_t)*string_at(object, function.sections[part], at));
        }
        buffer_print(output, "\", ");
    }
    buffer_print(output, "}, {%zu, %zu}, %d, %zu, patches_%s};\n", function.sizes[0],
                 function.sizes[1], function.may_exit, function.patch_count, function.name);
}

static bool convert(const char *from, const char *to, struct error *error)
{
    struct buffer file;
    if (!file_read(from, MAX_OBJECT_SIZE, &file, error)) {
        return false;
    }
    struct object object = {file.bytes, .header = (const Elf64_Ehdr *)file.bytes};
    if (file.size < sizeof *object.header || memcmp(file.bytes, ELFMAG, SELFMAG) != 0 ||
        object.header->e_machine != EM_X86_64) {
        free(file.bytes);
        return FAIL(error, STATUS_BAD_INPUT, "%s is no x86-64 ELF file", from);
    }
    object.sections = (const Elf64_Shdr *)(file.bytes + object.header->e_shoff);
    for (size_t section = 0; section < object.header->e_shnum; ++section) {
        const char *const name = name_after(&object, section, ".text.");
        if (name != NULL && strchr(name, '.') == NULL && strcmp(name, "unlikely") != 0) {
            print_function(&object, (struct function){name, .sections = {section}});
        }
    }
    if (object.unknown != NULL) {
        fprintf(stderr, "twin64-stencils: the code refers to '%s', so twin64 will only interpret\n",
                object.unknown);
    }
    buffer_print(&object.output, "#define STENCILS_ARE_WHOLE %d\n", object.unknown == NULL);
    const bool ok = file_write(to, object.output.bytes, object.output.size, error);
    free(object.output.bytes);
    free(file.bytes);
    return ok;
}

int main(int count, char **words)
{
    struct error error;
    if (count == 3 ? convert(words[1], words[2], &error)
                   : FAIL(&error, STATUS_BAD_INPUT, "give it the object file and the header")) {
        return STATUS_OK;
    }
    fprintf(stderr, "twin64-stencils: %s\n", error.message);
    return (int)error.status;
}
