journeyman_test(subsets
    SOURCES files_test.cpp knapsack_test.cpp maxcut_test.cpp
    LIBRARIES knapsack_parts maxcut_parts nlohmann_json::nlohmann_json
    DEPENDS journeyman knapsack_plugin maxcut_plugin flowshop_plugin fsils_plugin)
