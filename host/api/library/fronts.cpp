#include "library/fronts.hpp"

#include "common/output_files.hpp"
#include "common/text.hpp"
#include "fronts/formats.hpp"
#include "output/front_choice.hpp"
#include "store/sources.hpp"

namespace journeyman {
namespace {

std::set<std::vector<double>> natural_points(const Front& front) {
    std::set<std::vector<double>> points;
    for (std::size_t row = 0; row < front.points.size(); ++row) {
        points.insert(front.natural_point(row));
    }
    return points;
}

// Whether the file holds some of the front's points and no others, so that none would be lost.
bool is_earlier_choice(const std::string& path, const Front& front) {
    try {
        const auto some = natural_points(read_front(read_file(path), Keep::points));
        const auto all = natural_points(front);
        return some.size() < all.size() && std::ranges::includes(all, some);
    } catch (const BadInput&) {
        return false;
    }
}

void maximise(Front& front, const std::vector<std::string>& objectives) {
    for (const std::string& objective : objectives) {
        front.maximise(front.objective_named(objective));
    }
}

// With the instance that a saved front holds, its domain writes every format, and draws.
class SavedInstance {
public:
    SavedInstance(const std::string& prefix, const Front& front)
        : front_(front),
          registry_(Registry::load(prefix)),
          instance_(unpack_instance(registry_, front.input)),
          context_(instance_) {}

    FrontSolutions solutions() {
        return {instance_.domain().formats(),
                [this](std::size_t row, const std::string& format) {
                    return format == front_.file_format ? front_.files(row)
                                                        : context_.write(*read(row), format);
                },
                [this](std::size_t row) { return draw(*read(row), instance_.name(), ""); }};
    }

private:
    SolutionPointer read(std::size_t row) {
        SolutionPointer solution = context_.create();
        std::vector<std::string> remarks;
        context_.read({fmt::format("{}, solution {}", front_.name, row + 1), front_.files(row)},
                      *solution, remarks);
        return solution;
    }

    const Front& front_;
    Registry registry_;
    Instance instance_;
    Context context_;
};

void check_weights(const std::vector<double>& weights, const Front& front) {
    if (weights.size() != front.width()) {
        throw BadInput(
            fmt::format("--weights needs one number for each of the {} objectives, not {}",
                        front.width(), weights.size()));
    }
    if (std::ranges::min(weights) < 0 || std::ranges::max(weights) == 0) {
        throw BadInput("--weights must not be negative, nor all zero");
    }
}

}  // namespace

SelectionCriteria selection_criteria(const ChoiceOptions& options, const Front& front) {
    const bool weighted = !options.weights.empty();
    const bool picked = !options.pick.empty();
    if (std::ranges::count(std::array{options.thin > 0, weighted, picked, options.point > 0},
                           true) > 1 ||
        (options.point > 0 && !options.bounds.empty())) {
        throw BadOption("choose in one way only; --bound goes with --thin, --weights or --pick");
    }
    if (options.scaled && !weighted) {
        throw BadOption("--scaled needs --weights");
    }
    if (options.point > front.points.size()) {
        throw BadInput(fmt::format("--point must be a whole number from 1 to {}, not '{}'",
                                   front.points.size(), options.point));
    }
    SelectionCriteria criteria{{}, options.thin, options.weights, options.scaled || picked, {}};
    for (const std::string& text : options.bounds) {
        criteria.bounds.push_back(Bound::parse(text, front));
    }
    if (options.point > 0) {
        criteria.row = options.point - 1;
    } else if (weighted) {
        check_weights(options.weights, front);
    } else if (options.pick == "knee") {
        criteria.weights.assign(front.width(), 1);
    } else if (picked) {
        criteria.weights.assign(front.width(), 0);
        criteria.weights[front.objective_named(options.pick)] = 1;
    }
    return criteria;
}

std::unique_ptr<Output> output_for(const PreparedRun& prepared, OutputOptions options,
                                   const ChoiceOptions& choice) {
    if (prepared.instance->objective_count() > 1) {
        return front_output(prepared, std::move(options),
                            selection_criteria(choice, empty_front(*prepared.instance)));
    }
    if (choice != ChoiceOptions{}) {
        throw BadInput(
            "choosing by --thin, --pick, --weights, --scaled or --bound needs an instance of "
            "several objectives");
    }
    return solution_output(prepared, std::move(options));
}

ChooseResult choose(const std::string& prefix, const ChooseOptions& options,
                    const std::function<void(const ChooseResult&)>& show) {
    const std::string& path = options.front;
    Front front = read_front(read_file(path), Keep::solutions, options.columns);
    maximise(front, options.maximise);
    for (const std::string& out : options.output.files) {
        if (!front.files && !contains(front_formats(), extension_of(out))) {
            throw BadInput(fmt::format(
                "{} holds no solution files, as 'solve --out FILE.json' would, so the name {} "
                "must end in .{}",
                path, out, join(front_formats(), ", .")));
        }
    }

    FrontSolutions solutions{
        front.files ? std::vector{front.file_format} : std::vector<std::string>(),
        [&](std::size_t row, const std::string&) { return front.files(row); }, nullptr};
    std::optional<SavedInstance> saved;
    if (front.files && !front.input.empty() &&
        options.output.files.size() + options.output.plots.size() > 0) {
        try {
            solutions = saved.emplace(prefix, front).solutions();
        } catch (const BadInput& obstacle) {
            options.output.warn(
                fmt::format("{}: its instance cannot be loaded, so it gives only .{} "
                            "files and no maps: {}",
                            path, front.file_format, obstacle.what()));
        }
    }
    FrontChoice choice(selection_criteria(options.choice, front), options.output, solutions.formats,
                       prefix);
    std::vector<PlannedOutput> files = choice.files();
    for (PlannedOutput& file : files) {
        file.is_own = [&, out = file.path](std::string_view opening) {
            return is_earlier_choice(out, front) ||
                   (choice.holds_solution(out) &&
                    open_alike(opening, solutions.write(0, extension_of(out))));
        };
    }
    check_planned_outputs(files, {path}, prefix);
    const Rows rows = choice.choose(front, solutions);
    ChooseResult result{front.subset(rows),
                        fmt::format("columns: {}\n{}", front.describe_columns(), choice.summary())};
    result.chosen.input.clear();
    Attempts attempts;
    if (show) {
        attempts.make([&] { show(result); });
    }
    attempts.make([&] { choice.save(); });
    attempts.throw_failures();
    return result;
}

IndicatorResult measure_fronts(IndicatorOptions options) {
    AssessmentRequest& request = options.request;
    for (const std::string& path : options.fronts) {
        std::ranges::move(read_fronts(read_file(path), Keep::points, options.columns),
                          std::back_inserter(request.fronts));
    }
    for (Front& front : request.fronts) {
        maximise(front, options.maximise);
    }
    if (!options.against.empty()) {
        request.against = read_front(
            read_file(options.against), Keep::points,
            options.against_columns.names.empty() ? options.columns : options.against_columns);
    }
    if (request.against) {
        maximise(*request.against, options.maximise);
    }
    Assessment assessment = assess(request);
    return {std::move(request), std::move(assessment)};
}

Json IndicatorResult::json() const {
    Json list = Json::array();
    for (std::size_t index = 0; index < assessment.scores.size(); ++index) {
        const Score& score = assessment.scores[index];
        Json entry{
            {"front", request.fronts[index].name},
            {"columns", request.fronts[index].columns},
            {"unused_columns", request.fronts[index].unused_columns},
            {"points", request.fronts[index].points.size()},
            {"non_dominated", score.non_dominated},
            {"outside_reference", score.outside},
            {"hypervolume", score.hypervolume},
            {"normalised", request.normalise},
            {"reference", assessment.reference},
            {"scaling",
             {{"offset", assessment.scaling.offset}, {"divisor", assessment.scaling.divisor}}}};
        if (const auto& comparison = score.comparison) {
            entry.update({{"against", request.against->name},
                          {"against_columns", request.against->columns},
                          {"hypervolume_gap", comparison->hypervolume_gap},
                          {"igd", comparison->igd},
                          {"igd_plus", comparison->igd_plus},
                          {"epsilon", comparison->epsilon},
                          {"share_found", comparison->share_found}});
        }
        list.push_back(std::move(entry));
    }
    return list;
}

}  // namespace journeyman
