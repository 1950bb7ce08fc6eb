// Whether a study is large enough to show anything.
#include <fmt/format.h>

#include "comparison/comparison.hpp"
#include "comparison/wording.hpp"
#include "statistics/wilcoxon.hpp"

namespace journeyman {

bool can_be_significant(const StudySize& size) {
    const double p = size.problems >= fewest_problems_tested
                         ? statistics::least_signed_rank_p(size.problems)
                         : statistics::combined(
                               std::vector<statistics::TestResult>(
                                   size.problems, {statistics::least_signed_rank_p(size.seeds), 1}))
                               .p;
    return p * static_cast<double>(size.pairs) < significance_level;
}

std::string describe_too_few_runs(const StudySize& size) {
    // Further seeds help only while the instances are too few to be tested themselves.
    const bool by_seeds = size.problems < fewest_problems_tested;
    const auto remedies = [&](std::size_t pairs) {
        const auto least = [&](std::size_t StudySize::* count) {
            StudySize larger = size;
            larger.pairs = pairs;
            larger.problems =
                std::max(size.problems, count == &StudySize::problems ? fewest_problems_tested : 1);
            for (larger.*count += pairs == size.pairs && larger.*count == size.*count ? 1 : 0;
                 !can_be_significant(larger);) {
                ++(larger.*count);
            }
            return larger.*count;
        };
        return (by_seeds ? counted(least(&StudySize::seeds), "seed") + " or " : "") +
               counted(least(&StudySize::problems), "instance");
    };
    std::string text = fmt::format(
        "Too few runs: with {} on {}{}, even one that won every run would not be significantly "
        "ahead. That takes at least {}",
        counted(size.solvers, "solver"), counted(size.problems, "instance"),
        by_seeds ? " and " + counted(size.seeds, "seed") : "", remedies(size.pairs));
    if (size.pairs >= size.solvers) {
        StudySize controlled = size;
        controlled.pairs = size.solvers - 1;
        text += can_be_significant(controlled)
                    ? "; against one control, these runs would do"
                    : "; against one control, " + remedies(controlled.pairs);
    }
    return text + ".";
}

}  // namespace journeyman
