journeyman_plugin(mix
    SOURCES mix.cpp
    LIBRARIES neural strategy fmt::fmt nlohmann_json::nlohmann_json)
journeyman_optimise_less(mix_plugin)
