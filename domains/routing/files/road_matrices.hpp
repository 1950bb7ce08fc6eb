// Distances and travel times that are given apart from the stops.
#pragma once

#include <optional>

#include "formats/roads.hpp"
#include "routing/files/raw_instance.hpp"

namespace routing {

class RoadMatrices {
public:
    // From the parameters `matrix` and `time_matrix`, or else from the sheets of `instance`.
    RoadMatrices(jm::File instance, formats::Sheets& sheets, const jm::Settings& settings,
                 jm::Sink warn);

    bool any() const { return lengths_ || times_; }
    bool replaces_distances() const { return lengths_.has_value(); }
    // The unit that travel times are in if there are any, or else that of the distances.
    std::string_view travel_unit() const;

    // Matches their rows with the stops.
    void apply(RawInstance& source) &&;

private:
    void read_times(jm::File file, jm::Sink warn);
    void settle_units();
    void check_bare_times(const RawInstance& source, const geometry::Metric& times) const;

    const jm::Settings& settings_;
    std::optional<formats::MatrixTable> lengths_;  // What is minimised, even if that is time.
    std::optional<formats::MatrixTable> times_;
    std::string bare_times_;  // The file whose times are taken for minutes, if any.
};

}  // namespace routing
