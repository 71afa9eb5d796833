/* A process that answers its parent's messages, one at a time. */
#ifndef SIM_SEARCH_WORKER_H
#define SIM_SEARCH_WORKER_H

#include "base/process.h"
#include "search/message.h"

/* The parent's side. Start it zeroed. It stays where it was started. */
struct worker {
    struct process process;
    uv_pipe_t channel;
    uv_write_t writing;
    bool is_open;
    bool is_writing;
    bool has_hung_up;
    struct buffer outgoing;
    struct buffer incoming;
};

bool worker_start(struct worker *worker, uv_loop_t *loop, const char *const *words,
                  struct error *error);
void worker_close(struct worker *worker);

/* Only when it has answered the last. */
void worker_ask(struct worker *worker, struct message question);

/* False until the loop has brought the whole answer, which is then appended to `answer`. */
bool worker_take_answer(struct worker *worker, struct buffer *answer);

/* The worker's side: answers until the parent hangs up. It leaves Ctrl-C to the parent. */
bool worker_serve(void (*answer)(void *context, struct message question, struct buffer *answer),
                  void *context, struct error *error);

#endif
