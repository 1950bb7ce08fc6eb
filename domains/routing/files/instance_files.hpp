// Reads the files of an instance: the stops, the fleet and the matrices, or one workbook of all.
#pragma once

#include "routing/files/loaded_instance.hpp"
#include "routing/files/raw_instance.hpp"
#include "routing/files/time_units.hpp"

namespace routing {

enum class Format { table, vrplib, solomon };

struct InstanceFiles {
    Format format;
    TimeSettings times;
    RawInstance source;  // With its nodes numbered as in Problem, and its times in minutes.
};

InstanceFiles read_instance_files(jm::File file, const jm::Settings& settings,
                                  const Variant& variant, jm::Sink warn);

[[noreturn]] void refuse(const RawInstance& source, std::string_view cause);

}  // namespace routing
