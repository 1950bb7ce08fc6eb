#include <fmt/format.h>

#include "common/output_files.hpp"
#include "common/text.hpp"
#include "journeyman/preference.hpp"
#include "loader/hang_guard.hpp"
#include "output/output.hpp"
#include "output/result_json.hpp"
#include "report/drawing.hpp"

namespace journeyman {
namespace {

// Asks something of the hastiest solution that the domain can make.
bool holds_for_a_sample(const Instance& instance,
                        const std::function<bool(const Solution&)>& test) {
    jm_domain_host hurried = idle_host;
    hurried.expired = [](void*) -> std::uint32_t { return 1; };
    const PluginCall call(instance.domain().error().culprit());
    Context context(instance, hurried, 1);
    const SolutionPointer solution = context.create();
    const std::vector<double> weights(instance.objective_count(), 1);
    const jm_preference equal = jm::weighted_sum(weights.data());
    context.construct(weights.size() > 1 ? &equal : nullptr, *solution);
    return test(*solution);
}

bool has_points(const Instance& instance) {
    return holds_for_a_sample(
        instance, [](const Solution& sample) { return !draw(sample, "", "").points.empty(); });
}

class SolutionOutput : public Output {
public:
    SolutionOutput(const PreparedRun& prepared, OutputOptions options)
        : prepared_(prepared), files_(std::move(options.files)), plots_(std::move(options.plots)) {
        const Plugin& domain = prepared.instance->domain();
        std::vector<std::string> formats = domain.formats();
        formats.emplace_back("json");
        for (const std::string& path : files_) {
            check_extension("out", path, formats);
        }
        for (const std::string& path : plots_) {
            check_extension("plot", path, {"svg", "html"});
            if (domain.table<void>(JM_TABLE_DRAWING) == nullptr) {
                throw BadInput(fmt::format("the domain '{}' draws nothing", domain.name()));
            }
            if (extension_of(path) == "svg" && !has_points(*prepared.instance)) {
                throw BadInput(path +
                               ": this instance has no coordinates to draw; a .html plot "
                               "still gives its tables");
            }
        }
    }

    std::vector<PlannedOutput> files() const override {
        std::vector<PlannedOutput> files;
        for (const std::vector<std::string>* paths : {&files_, &plots_}) {
            for (const std::string& path : *paths) {
                files.push_back({path, 0, solution_recogniser(*prepared_.instance, path)});
            }
        }
        return files;
    }

    std::string summary(const RunResult& result) const override {
        const Solution& best = *result.solutions.front();
        std::string text = describe_objectives(*prepared_.instance, best.objectives) + "\n";
        if (const std::string details = best.owner->summary(best); !details.empty()) {
            text += details + (details.ends_with('\n') ? "" : "\n");
        }
        return text;
    }

    void save(const RunResult& result) const override {
        const Solution& best = *result.solutions.front();
        Attempts attempts;
        for (const std::string& path : files_) {
            attempts.make([&] {
                const std::string format = extension_of(path);
                write_file(path, format == "json" ? result_json(prepared_, result)
                                                  : best.owner->write(best, format));
            });
        }
        for (const std::string& path : plots_) {
            attempts.make([&] {
                const Drawing drawing =
                    draw(best, prepared_.instance->name(),
                         describe_objectives(*prepared_.instance, best.objectives));
                write_file(path, extension_of(path) == "svg" ? to_svg(drawing) : to_page(drawing));
            });
        }
        attempts.throw_failures();
    }

private:
    const PreparedRun& prepared_;
    std::vector<std::string> files_;
    std::vector<std::string> plots_;
};

}  // namespace

std::unique_ptr<Output> solution_output(const PreparedRun& prepared, OutputOptions options) {
    return std::make_unique<SolutionOutput>(prepared, std::move(options));
}

void check_extension(std::string_view option, const std::string& path,
                     const std::vector<std::string>& known, const std::string& for_drawings) {
    if (!contains(known, extension_of(path))) {
        const bool drawing = option == "out" && contains({"svg", "html"}, extension_of(path));
        throw BadInput(
            fmt::format("{}: --{} takes its format from the name, which must end in .{}{}", path,
                        option, join(known, ", ."), drawing ? "; " + for_drawings : ""));
    }
}

std::function<bool(std::string_view)> solution_recogniser(const Instance& instance,
                                                          const std::string& path) {
    return [&instance, format = extension_of(path)](std::string_view opening) {
        return contains(instance.domain().formats(), format) &&
               holds_for_a_sample(instance, [&](const Solution& sample) {
                   return open_alike(opening, sample.owner->write(sample, format));
               });
    };
}

std::string describe_objectives(const Instance& instance, const Objectives& minimised) {
    return describe_objectives(instance.objectives(), instance.natural(minimised));
}

std::string describe_objectives(const std::vector<ObjectiveInfo>& info,
                                const std::vector<double>& natural) {
    std::vector<std::string> parts;
    for (std::size_t k = 0; k < natural.size(); ++k) {
        const ObjectiveInfo& objective = info[k];
        parts.push_back(fmt::format("{} {}{}{}", objective.name, readable(natural[k]),
                                    objective.unit.empty() ? "" : " ", objective.unit));
    }
    return join(parts);
}

}  // namespace journeyman
