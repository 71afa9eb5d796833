#include "app/cli/workers.h"

#include <stdlib.h>

#include "base/channel.h"
#include "base/folder.h"

#define WAIT 1000 /* milliseconds */

#ifdef _WIN32
#define TEMPORARY_FOLDER_VARIABLE "TMP"
#else
#define TEMPORARY_FOLDER_VARIABLE "TMPDIR"
#endif

struct worker {
    struct channel channel;
    struct pool *pool;
    size_t task;
};

struct pool {
    uv_loop_t loop;
    const char *folder;
    struct buffer *answers; /* by task; empty until it is in */
    size_t given_count;
    size_t capacity;
    size_t worker_count;
    struct worker workers[];
};

const char *const *worker_words(struct worker_command *command, const struct arguments *arguments)
{
    *command =
        (struct worker_command){.words = {command->program, arguments->command->name, "--worker"}};
    size_t size = sizeof command->program;
    uv_exepath(command->program, &size);
    for (size_t at = 0; arguments->words[at] != NULL; ++at) {
        command->words[3 + at] = arguments->words[at];
    }
    return command->words;
}

void worker_add_option(struct worker_command *command, const char *option)
{
    memmove(command->words + 3, command->words + 2,
            (COUNT_OF(command->words) - 3) * sizeof *command->words);
    command->words[2] = option;
}

size_t count_jobs(struct number_option given)
{
    const int64_t cores = uv_available_parallelism();
    return (size_t)number_or(given, cores < MAX_JOBS ? cores : MAX_JOBS);
}

static char *printed_path(const char *folder, size_t task)
{
    return memory_printf("%s/%zu.txt", folder, task);
}

static void add_text(struct buffer *message, const char *text)
{
    message_add_part(message, (struct message){(const uint8_t *)text, strlen(text) + 1});
}

static const char *take_text(struct message *message)
{
    return (const char *)message_take_part(message).bytes;
}

static void add_picture(struct buffer *message, const struct picture *picture)
{
    buffer_append(message, picture, sizeof *picture);
    buffer_append(message, picture->palette, picture->colour_count * sizeof *picture->palette);
}

/* With its palette in the same allocation. */
static struct picture *take_picture(struct message *message)
{
    struct picture_with_palette {
        struct picture picture;
        uint32_t palette[UINT8_MAX];
    } *const both = memory_new(1, sizeof *both);
    message_take(message, &both->picture, sizeof both->picture);
    message_take(message, both->palette, both->picture.colour_count * sizeof *both->palette);
    both->picture.palette = both->palette;
    return &both->picture;
}

static void add_result(struct buffer *answer, const struct result *result)
{
    char *const details = cJSON_PrintUnformatted(result->details);
    buffer_append(answer, result, sizeof *result);
    add_text(answer, result->name);
    add_text(answer, details);
    message_add_part(answer, message_of(&result->text));
    for (size_t side = 0; side < COUNT_OF(result->screens); ++side) {
        if (result->screens[side] != NULL) {
            add_picture(answer, result->screens[side]);
        }
    }
    free(details);
}

static void take_result(struct message *answer, struct report *report)
{
    struct result sent; /* whose pointers are the worker's */
    message_take(answer, &sent, sizeof sent);
    struct result *const result =
        report_add(report, sent.outcome, sent.frames, "%s", take_text(answer));
    cJSON_Delete(result->details);
    result->details = cJSON_Parse(take_text(answer));
    const struct message text = message_take_part(answer);
    result_print(result, "%.*s", (int)text.size, (const char *)text.bytes);
    memcpy(result->marks, sent.marks, sizeof result->marks);
    for (size_t side = 0; side < COUNT_OF(result->screens); ++side) {
        result->screens[side] = sent.screens[side] != NULL ? take_picture(answer) : NULL;
    }
}

/* The worker's side. */

/* Its standard error goes to the task's file. Between tasks, the parent says it all itself. */
static bool print_to(const struct workers *workers, size_t task)
{
    char *const path = printed_path(workers->folder, task);
    const bool ok = freopen(path, "wb", stderr) != NULL;
    free(path);
    return ok;
}

static bool take_order(struct workers *workers)
{
    struct buffer order = {0};
    const bool ok = channel_read(&order);
    if (ok) {
        struct message rest = message_of(&order);
        message_take(&rest, &workers->given_task, sizeof workers->given_task);
        free(workers->folder);
        workers->folder = memory_printf("%s", take_text(&rest));
    }
    free(order.bytes);
    return ok;
}

bool workers_attach(struct workers *workers, struct error *error)
{
    workers->is_worker = true;
    if (!channel_attach(error)) {
        return false;
    }
    /* A worker is killed outright, so its scratch folders lie within one that the parent removes.
     */
    return (take_order(workers) && uv_os_setenv(TEMPORARY_FOLDER_VARIABLE, workers->folder) == 0 &&
            print_to(workers, SIZE_MAX)) ||
           FAIL(error, STATUS_NO_TOOL, "%s", "");
}

/* Such an error is kept for later, and only the process that has met it can report it. */
static bool has_pending_error(const struct session *session)
{
    struct error error;
    return file_has_read_output() ||
           (session != NULL && (!game_check_failure(&session->game, &error) ||
                                session->disk.trouble.status != STATUS_OK));
}

static bool answer_and_take_order(struct workers *workers)
{
    struct report *const report = &workers->reporting->report;
    struct buffer answer = {0};
    for (size_t at = 0; at < report->count; ++at) {
        add_result(&answer, &report->results[at]);
    }
    report_free(report);
    const bool ok = fflush(stderr) == 0 && print_to(workers, SIZE_MAX) && answer.size > 0 &&
                    channel_write(message_of(&answer)) && take_order(workers);
    free(answer.bytes);
    return ok;
}

/* The parent's side. */

static void give_task(struct worker *worker)
{
    struct pool *const pool = worker->pool;
    worker->task = pool->given_count++;
    pool->answers =
        memory_grow(pool->answers, &pool->capacity, pool->given_count, sizeof *pool->answers);
    pool->answers[worker->task] = (struct buffer){0};
    struct buffer order = {0};
    buffer_append(&order, &worker->task, sizeof worker->task);
    add_text(&order, pool->folder);
    channel_send(&worker->channel, message_of(&order));
    free(order.bytes);
}

static void receive_answer(void *context, struct message answer)
{
    struct worker *const worker = context;
    buffer_append(&worker->pool->answers[worker->task], answer.bytes, answer.size);
    give_task(worker);
}

/* Standard input, a pipe and a device give their bytes to one reader only. */
static bool is_stream(const char *path)
{
    return strcmp(path, "-") == 0 || strncmp(path, "-@", 2) == 0 ||
           strncmp(path, "/dev/", 5) == 0 || strncmp(path, "/proc/", 6) == 0 ||
           (file_exists(path) && !file_is_regular(path) && !folder_exists(path));
}

static bool reads_stream(const struct arguments *arguments)
{
    bool found = false;
    for (size_t at = 0; at < arguments->operand_count; ++at) {
        found |= is_stream(arguments->operands[at]);
    }
    for (size_t at = 0; at < arguments->count; ++at) {
        const struct argument *const given = &arguments->given[at];
        found |= given->spec->kind == OPTION_READ && is_stream(given->text);
    }
    return found;
}

static size_t count_words(const struct arguments *arguments)
{
    size_t count = 0;
    while (arguments->words[count] != NULL) {
        ++count;
    }
    return count;
}

void workers_start(struct workers *workers, size_t count)
{
    const struct arguments *const arguments = workers->reporting->arguments;
    struct error unheeded;
    const bool has_room_for_option = count_words(arguments) < MAX_ARGUMENTS;
    if (count < 2 || !has_room_for_option || reads_stream(arguments) ||
        (workers->folder = scratch_open(&unheeded)) == NULL) {
        return;
    }
    struct pool *const pool = memory_new(1, sizeof *pool + count * sizeof *pool->workers);
    workers->pool = pool;
    pool->folder = workers->folder;
    uv_loop_init(&pool->loop);
    struct worker_command command;
    const char *const *const words = worker_words(&command, arguments);
    for (; pool->worker_count < count; ++pool->worker_count) {
        struct worker *const worker = &pool->workers[pool->worker_count];
        *worker = (struct worker){{.receive = receive_answer, .context = worker}, pool, 0};
        if (!channel_open(&worker->channel, &pool->loop, words, &unheeded)) {
            break;
        }
        give_task(worker);
    }
}

static bool is_under_way(const struct pool *pool, size_t task)
{
    for (size_t at = 0; at < pool->worker_count; ++at) {
        if (pool->workers[at].task == task && !pool->workers[at].channel.has_hung_up) {
            return true;
        }
    }
    return false;
}

static void pass_on_printed(const struct pool *pool, size_t task)
{
    char *const path = printed_path(pool->folder, task);
    FILE *const file = fopen(path, "rb");
    if (file != NULL) {
        char bytes[BUFSIZ];
        for (size_t size = sizeof bytes; size == sizeof bytes;) {
            size = fread(bytes, 1, sizeof bytes, file);
            fwrite(bytes, 1, size, stderr);
        }
        fclose(file);
    }
    remove(path);
    free(path);
}

static bool take_answer(struct pool *pool, size_t task, struct report *report)
{
    while (is_under_way(pool, task)) {
        loop_wait(&pool->loop, WAIT);
    }
    if (task >= pool->given_count || pool->answers[task].size == 0) {
        return false;
    }
    pass_on_printed(pool, task);
    for (struct message rest = message_of(&pool->answers[task]); rest.size > 0;) {
        take_result(&rest, report);
    }
    return true;
}

bool workers_run(struct workers *workers, bool (*run)(void *task, struct error *error), void *task,
                 const struct session *session, struct error *error)
{
    const size_t number = workers->next_task++;
    if (workers->is_worker) {
        return number != workers->given_task ||
               (print_to(workers, number) && run(task, error) && !has_pending_error(session) &&
                answer_and_take_order(workers));
    }
    if (workers->pool == NULL || !take_answer(workers->pool, number, &workers->reporting->report)) {
        workers_end(workers);
        if (!run(task, error)) {
            return false;
        }
    }
    reporting_show(workers->reporting);
    return true;
}

void workers_end(struct workers *workers)
{
    struct pool *const pool = workers->pool;
    if (pool == NULL) {
        free(workers->folder);
    } else {
        for (size_t at = 0; at < pool->worker_count; ++at) {
            channel_close(&pool->workers[at].channel);
        }
        for (size_t task = 0; task < pool->given_count; ++task) {
            free(pool->answers[task].bytes);
        }
        uv_loop_close(&pool->loop);
        free(pool->answers);
        free(pool);
        scratch_close(workers->folder);
    }
    workers->pool = NULL;
    workers->folder = NULL;
}
