#include "formats/roads.hpp"

#include "formats/pair_table.hpp"
#include "formats/service_matrix.hpp"
#include "formats/text.hpp"
#include "formats/units.hpp"
#include "formats/unused_columns.hpp"

namespace formats {
namespace {

bool names_times(const Heading& name) {
    return has_word(name, "time|times|duration|durations|minutes|min|seconds|hours");
}

// Whether it is a matrix of times or of distances, or neither.
int matrix_fit(const Heading& name, jm::File first_rows, bool times) {
    if (const std::optional<PairContent> content = pair_content(first_rows)) {
        const bool timed = *content == PairContent::times ||
                           (*content == PairContent::values && names_times(name));
        return timed == times ? 2 : 0;
    }
    const bool named = has_word(name,
                                "matrix|distance|distances|km|miles|roads|travel|duration|"
                                "durations");
    const bool square = has_matrix_labels(first_rows) ||
                        ((named || names_times(name)) && begins_with_numbers(first_rows));
    const bool timed = names_times(name) || corner_unit(first_rows).seconds > 0;
    return square && timed == times ? 1 + (named || timed ? 1 : 0) : 0;
}

}  // namespace

jm_parameter two_way_parameter() {
    return jm::parameter::of_type(
        JM_BOOLEAN, "two_way", "",
        "Whether a pair that a table of pairs lists in one direction holds in both.");
}

Roads read_roads(jm::File file, const jm::Settings& settings, jm::Sink warn) {
    if (is_json(file)) {
        return read_service_matrix(file, warn);
    }
    if (!is_array(file) && pair_content(file)) {
        return read_pair_table(
            file,
            settings.has("two_way") ? std::optional(settings.boolean("two_way")) : std::nullopt,
            warn);
    }
    Roads roads;
    MatrixTable matrix = read_matrix_table(file);
    if (matrix.unit.empty() && file.name.ends_with(']')) {
        // The name of its sheet, which can hold no square brackets.
        const std::string_view sheet = file.name.substr(file.name.rfind('[') + 1);
        const Heading name(sheet.substr(0, sheet.size() - 1));
        matrix.unit = unit_named(name.unit.empty() ? name.key : name.unit).value_or(Unit{}).symbol;
    }
    (unit_named(matrix.unit).value_or(Unit{}).seconds > 0 ? roads.times : roads.distances) =
        std::move(matrix);
    return roads;
}

int fit_of_distances(const Heading& name, jm::File first_rows) {
    return matrix_fit(name, first_rows, false);
}

int fit_of_times(const Heading& name, jm::File first_rows) {
    return matrix_fit(name, first_rows, true);
}

}  // namespace formats
