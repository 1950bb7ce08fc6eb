#include <utility>

#include "output/front_choice.hpp"
#include "output/output.hpp"
#include "output/result_json.hpp"
#include "store/sources.hpp"

namespace journeyman {
namespace {

class FrontOutput : public Output {
public:
    FrontOutput(const PreparedRun& prepared, OutputOptions options, SelectionCriteria criteria)
        : prepared_(prepared),
          front_(empty_front(*prepared.instance)),
          saves_(!options.files.empty()),
          choice_(std::move(criteria), std::move(options), prepared.instance->domain().formats(),
                  prepared.registry.prefix()) {}

    std::vector<PlannedOutput> files() const override {
        std::vector<PlannedOutput> files = choice_.files();
        for (PlannedOutput& file : files) {
            if (choice_.holds_solution(file.path)) {
                file.is_own = solution_recogniser(*prepared_.instance, file.path);
            }
        }
        return files;
    }

    void select(RunResult& result) override {
        std::vector<SolutionPointer> all = std::exchange(result.solutions, {});
        front_.origin = result_json(prepared_, result);
        for (const SolutionPointer& solution : all) {
            front_.add_natural(prepared_.instance->natural(solution->objectives));
            solutions_.push_back(solution.get());
        }
        const auto write = [this](std::size_t row, const std::string& format) {
            return solutions_[row]->owner->write(*solutions_[row], format);
        };
        front_.details = [this](std::size_t row) {
            return solutions_[row]->owner->json(*solutions_[row]);
        };
        if (!front_.file_format.empty()) {
            front_.files = [this, write](std::size_t row) {
                return write(row, front_.file_format);
            };
        }
        FrontSolutions source{prepared_.instance->domain().formats(), write, nullptr};
        if (prepared_.instance->domain().table<void>(JM_TABLE_DRAWING) != nullptr) {
            source.draw = [this](std::size_t row) {
                return draw(*solutions_[row], front_.name, "");
            };
            front_.input = saves_ ? pack_instance(*prepared_.instance) : "";
        }
        for (const std::size_t row : choice_.choose(front_, source)) {
            result.solutions.push_back(std::move(all[row]));
        }
    }

    std::string summary(const RunResult& result) const override {
        const Solution& first = *result.solutions.front();
        std::string details = first.owner->summary(first);
        if (result.solutions.size() > 1) {
            // These lines hold for every solution.
            const std::size_t input = details.find("\nInput: ");
            details.erase(0, input == std::string::npos ? input : input + 1);
        }
        return choice_.summary() + details +
               (details.empty() || details.ends_with('\n') ? "" : "\n");
    }

    void save(const RunResult& /*result*/) const override { choice_.save(); }

private:
    const PreparedRun& prepared_;
    std::vector<const Solution*> solutions_;  // By row. Only the chosen outlive `select`.
    Front front_;
    bool saves_;
    FrontChoice choice_;
};

}  // namespace

Front empty_front(const Instance& instance) {
    Front front;
    front.name = instance.name();
    front.objectives = instance.objectives();
    front.file_format = instance.domain().own_format();
    return front;
}

std::unique_ptr<Output> front_output(const PreparedRun& prepared, OutputOptions options,
                                     SelectionCriteria criteria) {
    return std::make_unique<FrontOutput>(prepared, std::move(options), std::move(criteria));
}

}  // namespace journeyman
