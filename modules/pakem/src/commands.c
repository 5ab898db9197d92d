/* Finds the handler of a plain, whole command. */
#include <pakem/internal/commands.h>

#define ANY_PARAMETERS (-1)
#define OWN            PAKEM_CLASS_PROPRIETARY

static const struct {
    uint8_t cla;
    uint8_t ins;
    int32_t parameters;
    pakem_handler *handler;
} commands[] = {
    {0, 0x22, 0xC1A4, pakem_select_handshake},
    {0, PAKEM_INS_GENERAL_AUTHENTICATE, 0x0000, pakem_handshake_step},
    {0, 0xA4, ANY_PARAMETERS, pakem_select_file},
    {0, 0xB0, ANY_PARAMETERS, pakem_read_binary},
    {0, 0xB1, ANY_PARAMETERS, pakem_read_binary_far},
    {0, 0x2C, ANY_PARAMETERS, pakem_reset_retry_counter},
    {OWN, 0xCA, 0x0000, pakem_get_status},
    {OWN, 0xEE, 0x0000, pakem_show_message},
#ifdef CONFIG_PAKEM_ISSUING
    {OWN, 0xE4, 0x0000, pakem_issue_begin},
    {OWN, 0xE0, 0x0000, pakem_issue_create},
    {OWN, 0xD6, 0x0000, pakem_issue_append},
    {OWN, 0xDA, ANY_PARAMETERS, pakem_issue_put},
    {OWN, 0x44, 0x0000, pakem_issue_lock},
#endif
};

bool pakem_may_be_chained(const struct pakem_command *command)
{
    /* Class and instruction. Probing middleware takes a 9000 to anything else for its own card. */
    static const uint16_t long_commands[] = {
        0x0086, 0x80EE, 0x80D6,
#ifdef CONFIG_PAKEM_EAC
        0x002A, 0x0082, 0x0088, 0x80DA,
#endif
#ifdef CONFIG_PAKEM_MCELIECE
        0x804C,
#endif
    };

    for (size_t i = 0; i < PAKEM_COUNT(long_commands); i++) {
        if (long_commands[i] == ((command->cla & OWN) << 8 | command->ins)) {
            return true;
        }
    }
    return false;
}

static int execute_own(struct pakem_card *card, const struct pakem_command *command,
                       struct pakem_response *response)
{
    for (size_t i = 0; i < PAKEM_COUNT(commands); i++) {
        if (commands[i].cla == (command->cla & OWN) && commands[i].ins == command->ins) {
            bool fits = commands[i].parameters == ANY_PARAMETERS ||
                        commands[i].parameters == pakem_parameters(command);

            return fits ? commands[i].handler(card, command, response) : PAKEM_SW_WRONG_PARAMETERS;
        }
    }
    return command->ins == PAKEM_INS_GET_RESPONSE ? PAKEM_SW_NOT_NOW : PAKEM_SW_UNKNOWN_INSTRUCTION;
}

int pakem_execute(struct pakem_card *card, const struct pakem_command *command,
                  struct pakem_response *response)
{
    static pakem_handler *const features[] = {
#ifdef CONFIG_PAKEM_EAC
        pakem_eac_execute,
#endif
#ifdef CONFIG_PAKEM_MCELIECE
        pakem_mceliece_execute,
#endif
        execute_own,
    };
    uint8_t step = card->handshake.step;
    int result = PAKEM_SW_UNKNOWN_INSTRUCTION;

    for (size_t i = 0; i < PAKEM_COUNT(features) && result == PAKEM_SW_UNKNOWN_INSTRUCTION; i++) {
        result = features[i](card, command, response);
    }
    /* A handshake lives on only through a command that moves it forward. */
    if (card->handshake.step == step) {
        pakem_handshake_end(card);
    }
    return result;
}
