journeyman_script_test(Survival.UsersTextStaysTextInEveryOutput text_test.sh)
# A sanitizer reserves more addresses than the cap allows, and does not run under an emulator.
if(NOT JOURNEYMAN_SANITIZER)
    journeyman_script_test(Survival.HeadersThatClaimTwoBillionAreRefusedUnderACap headers_test.sh)
    journeyman_script_test(Survival.AFrontIsSavedWhenMemoryRunsOut memory_test.sh)
    journeyman_script_test(Survival.ItRunsOnAProcessorWithoutAvx old_processor_test.sh)
endif()
