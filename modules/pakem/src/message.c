/* Encrypted messaging: the card shows a text on its console and sends it back. */
#include <pakem/internal/commands.h>

#include <string.h>

#define ESCAPE_BYTES 4

/* Anything but printable ASCII becomes \xNN, so that no text can command the console. */
static void show_escaped(const struct pakem_port *port, struct pakem_span text)
{
    static const char digits[] = "0123456789abcdef";
    char line[64];
    size_t length = 0;

    for (size_t i = 0; i < text.length; i++) {
        uint8_t byte = text.data[i];

        if (byte >= ' ' && byte <= '~' && byte != '\\') {
            line[length++] = (char)byte;
        } else {
            const char escape[ESCAPE_BYTES] = {'\\', 'x', digits[byte >> 4], digits[byte & 15]};

            memcpy(line + length, escape, ESCAPE_BYTES);
            length += ESCAPE_BYTES;
        }
        if (length + ESCAPE_BYTES >= sizeof(line) || i + 1 == text.length) {
            line[length] = '\0';
            port->show(port->context, line);
            length = 0;
        }
    }
}

int pakem_show_message(struct pakem_card *card, const struct pakem_command *command,
                       struct pakem_response *response)
{
    if (!pakem_session_is_open(&card->session)) {
        return PAKEM_SW_ACCESS_DENIED;
    }
    card->port->show(card->port->context, "message: ");
    show_escaped(card->port, PAKEM_SPAN(command->data, command->length));
    card->port->show(card->port->context, "\n");
    memcpy(response->data, command->data, command->length);
    response->length = command->length;
    return PAKEM_SW_OK;
}
