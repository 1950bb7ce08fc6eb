#include "hyflex/permutation_check.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "formats/text.hpp"

namespace hyflex {

bool PermutationCheck::admit(const Row& row, int number) {
    const int times = named_.add(number - 1);
    if (times == 0) {
        add_fault(fmt::format("line {} names {} {}, but they are numbered from 1 to {}", row.line,
                              thing_, number, named_.size()));
    } else if (times > 1) {
        add_fault(fmt::format("line {} names {} {} again", row.line, thing_, number));
    }
    return times == 1;
}

std::vector<int> PermutationCheck::admit_all(const Row& row) {
    const auto caption =
        std::ranges::find_if(row.cells, [](std::string_view cell) { return cell.ends_with(':'); });
    std::vector<int> admitted;
    for (auto cell = caption == row.cells.end() ? row.cells.begin() : caption + 1;
         cell != row.cells.end(); ++cell) {
        const std::optional<int> number = formats::to_integer(*cell);
        if (!number) {
            row.fail(fmt::format("expected {} numbers, but found {}", thing_,
                                 formats::in_quotes(*cell)));
        }
        if (admit(row, *number)) {
            admitted.push_back(*number - 1);
        }
    }
    return admitted;
}

std::vector<int> PermutationCheck::close() {
    std::vector<int> absent = named_.missing();
    for (const int index : absent) {
        add_fault(fmt::format("{} {} is missing", thing_, index + 1));
    }
    return absent;
}

void PermutationCheck::add_fault(std::string fault) {
    constexpr int most_messages = 20;
    if (++faults_ <= most_messages) {
        messages_.push_back(std::move(fault));
    }
}

void PermutationCheck::report(jm::Sink sink, std::string_view suffix) const {
    for (const std::string& message : messages_) {
        sink(fmt::format("{}{}", message, suffix));
    }
    if (const auto rest = faults_ - std::ssize(messages_); rest > 0) {
        sink(fmt::format("and {} more", rest));
    }
}

}  // namespace hyflex
