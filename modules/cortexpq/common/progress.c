#include <cortexpq/progress.h>

#include <stddef.h>

static void (*current_listener)(void *context);
static void *current_context;

void cpq_on_progress(void (*listener)(void *context), void *context)
{
    current_listener = listener;
    current_context = context;
}

void cpq_progress(void)
{
    if (current_listener != NULL) {
        current_listener(current_context);
    }
}
