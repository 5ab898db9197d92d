# Zephyr would fall back on its timer, and the build would succeed with keys that anyone can guess.
if(CONFIG_PAKEM_APP_EMULATED)
  return()
endif()

if(NOT CONFIG_ENTROPY_HAS_DRIVER)
  message(FATAL_ERROR
    "A card on hardware needs a true entropy driver. Enable the board's RNG in its overlay and "
    "choose it as zephyr,entropy: see docs/boards.md.")
endif()
foreach(weak TEST_RANDOM_GENERATOR TEST_CSPRNG_GENERATOR
             MBEDTLS_PSA_CRYPTO_EXTERNAL_RNG_ALLOW_NON_CSPRNG)
  if(CONFIG_${weak})
    message(FATAL_ERROR "A card on hardware takes no test randomness: turn off CONFIG_${weak}.")
  endif()
endforeach()
