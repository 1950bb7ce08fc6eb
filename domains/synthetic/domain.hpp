// A domain whose instance file names a family of functions, a size and a seed.
#pragma once

#include <fmt/ranges.h>

#include <ranges>

#include "representations/domain.hpp"
#include "synthetic/objectives.hpp"

namespace synthetic {

inline constexpr std::int64_t largest_size = 100'000;

// `Kind` has the domain's `name` and `summary`, its `Representation` and its `families()`.
template <class Kind>
class Domain : public representations::Domain<typename Kind::Representation> {
public:
    static jm::DomainAbout about() {
        static const std::string choices = fmt::format("any|{}", fmt::join(names(), "|"));
        return {{Kind::name, Kind::summary, {}},
                "",
                "sol",
                "",
                {jm::parameter::choice("family", "any", choices.c_str(),
                                       "The kind of function; with any, the seed picks.")}};
    }
    static std::uint32_t recognise(jm::Files files) {
        return files.size() == 1 &&
                       files[0].content.substr(0, 200).find(Kind::name) != std::string_view::npos
                   ? JM_RECOGNISED
                   : JM_FOREIGN;
    }
    static std::string generate(std::uint64_t size, std::uint64_t seed,
                                const jm::Settings& settings) {
        if (size < 2 || size > largest_size) {
            throw jm::BadInput(fmt::format("the size must be from 2 to {}", largest_size));
        }
        const std::string_view family = settings.string("family");
        return fmt::format("{}\nfamily {}\nsize {}\nseed {}\n", Kind::name,
                           family == "any" ? names()[seed % names().size()] : family, size,
                           seed % (std::uint64_t{1} << 53));
    }

    Domain(jm::Files files, const jm::Settings& /*settings*/, jm::Sink /*warn*/)
        : representations::Domain<typename Kind::Representation>(read(jm::only(files))) {}

private:
    static auto names() { return Kind::families() | std::views::transform(&Family::name); }

    static representations::Problem read(jm::File file) {
        jm::Reader reader(file);
        const auto expect = [&](std::string_view keyword) {
            if (!reader.accept(keyword)) {
                reader.fail(fmt::format("'{}' must come next", keyword));
            }
        };
        expect(Kind::name);
        expect("family");
        const auto family = std::ranges::find_if(
            Kind::families(), [&](const Family& known) { return reader.accept(known.name); });
        if (family == Kind::families().end()) {
            reader.fail(fmt::format("the family must be one of {}", fmt::join(names(), ", ")));
        }
        expect("size");
        const auto size = static_cast<int>(reader.integer("the size", 2, largest_size));
        expect("seed");
        jm::Random random(reader.integer("the seed", 0, INT64_MAX));
        reader.expect_end();

        const auto function = std::make_shared<Function>(family->draw(size, random));
        const auto call = [](void* user, const std::int64_t* items, std::size_t count,
                             double* values) {
            const jm::Value value = static_cast<const Function*>(user)->value({items, count});
            values[0] = value.objectives[0];
            values[1] = value.violation;
            return true;
        };
        return {
            .lower = representations::Items(size),
            .upper = representations::Items(size, function->upper > 0 ? function->upper : size - 1),
            .objectives = {{"cost", ""}},
            .constrained = function->constrained,
            .function = call,
            .user = function};
    }
};

}  // namespace synthetic
