// Choosing from saved fronts, and measuring them.
#include "binding/fronts.hpp"

#include "fronts/formats.hpp"

namespace journeyman::python {
namespace {

Json choose_for_python(const Json& prefix, const Json& options) {
    const nb::gil_scoped_release released;
    Texts warnings;
    const auto keep = [&](const std::string& warning) { warnings.push_back(warning); };
    const ChooseResult result = choose(prefix, {options["front"],
                                                {member<Texts>(options, "columns")},
                                                member<Texts>(options, "maximise"),
                                                choice_in(options),
                                                outputs_in(options, keep)});
    std::string text;
    write_front(result.chosen, "json", [&](std::string_view piece) { text += piece; });
    return {{"front", text}, {"warnings", warnings}};
}

Json measure_for_python(const Json& options) {
    const nb::gil_scoped_release released;
    AssessmentRequest request;
    request.reference = member<std::vector<double>>(options, "reference");
    request.divisors = member<std::vector<double>>(options, "divisors");
    request.scale_to_range = options["scale_to_range"];
    request.normalise = options["normalise"];
    const IndicatorResult result =
        measure_fronts({member<Texts>(options, "fronts"),
                        {member<Texts>(options, "columns")},
                        options["against"],
                        {member<Texts>(options, "against_columns"), "--against-columns"},
                        member<Texts>(options, "maximise"),
                        std::move(request)});
    return {{"scores", result.json()}, {"warnings", result.assessment.warnings}};
}

}  // namespace

ChoiceOptions choice_from(const Json& choice) {
    return {member<std::size_t>(choice, "thin"),
            member(choice, "pick"),
            member<std::vector<double>>(choice, "weights"),
            member<bool>(choice, "scaled"),
            member<Texts>(choice, "bounds"),
            member<std::size_t>(choice, "point")};
}

ChoiceOptions choice_in(const Json& options) {
    return choice_from(member<Json>(options, "choice"));
}

OutputOptions outputs_in(const Json& options, Warn warn) {
    return {member<Texts>(options, "out"), member<Texts>(options, "plot"), std::move(warn)};
}

void bind_fronts(nb::module_& module) {
    module.def("choose", choose_for_python);
    module.def("indicators", measure_for_python);
}

}  // namespace journeyman::python
