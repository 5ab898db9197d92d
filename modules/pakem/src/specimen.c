#include <pakem/internal/specimen.h>

#include <pakem/internal/apdu.h>
#include <pakem/internal/passwords.h>

/* LDS 1.7, Unicode 4.0.0, and DG1 as the only data group. */
static const char common[] = "\x60\x13"
                             "\x5F\x01\x04"
                             "0107"
                             "\x5F\x36\x06"
                             "040000"
                             "\x5C\x01\x61";

static const char zone[] = "\x61\x5B\x5F\x1F\x58"
                           "P<UTOERIKSSON<<ANNA<MARIA<<<<<<<<<<<<<<<<<<<"
                           "L898902C36UTO7408122F1204159ZE184226B<<<<<10";

bool pakem_specimen_find(struct pakem_file *file, uint16_t id)
{
    struct pakem_span content = id == PAKEM_FILE_COM ? PAKEM_TEXT(common) : PAKEM_TEXT(zone);

    *file = (struct pakem_file){.in_program = content.data, .size = content.length};
    return id == PAKEM_FILE_COM || id == PAKEM_FILE_DG1;
}

int pakem_specimen_store_passwords(struct pakem_store *store)
{
    const struct pakem_span passwords[] = {
        [PAKEM_MRZ] = PAKEM_TEXT("L898902C3674081221204159"),
        [PAKEM_CAN] = PAKEM_TEXT("500540"),
        [PAKEM_PIN] = PAKEM_TEXT("123456"),
        [PAKEM_PUK] = PAKEM_TEXT("1234567890"),
    };

    for (enum pakem_password password = PAKEM_MRZ; password <= PAKEM_PUK; password++) {
        int result = pakem_password_set(store, password, passwords[password]);

        if (result != PAKEM_SW_OK) {
            return result;
        }
    }
    return PAKEM_OK;
}
