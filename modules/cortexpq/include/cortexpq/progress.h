/* Lets a caller feed a watchdog or keep a link alive during operations that take seconds. */
#ifndef CORTEXPQ_PROGRESS_H
#define CORTEXPQ_PROGRESS_H

/* There is one listener for the whole program. NULL removes it. */
void cpq_on_progress(void (*listener)(void *context), void *context);

/* Long loops call this every few million instructions, at points that depend on no secret. */
void cpq_progress(void);

#endif
