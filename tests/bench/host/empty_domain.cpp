// A domain that does nothing, apart from the benchmark so that no call to it is inlined.
#include "journeyman/domain.hpp"

namespace {

struct Empty {
    using Solution = int;

    static jm::DomainAbout about() { return {{"empty", "", {}}, "", "txt", "", {}}; }
    static std::uint32_t recognise(jm::Files /*files*/) { return JM_RECOGNISED; }
    Empty(jm::Files /*files*/, const jm::Settings& /*settings*/, jm::Sink /*warn*/) {}
    jm::InstanceInfo info() const {
        jm::InstanceInfo info;
        info.objectives.resize(1);
        info.heuristics.resize(4);
        return info;
    }

    struct Context {
        Context(const Empty& /*domain*/, jm::Host /*host*/, std::uint64_t /*seed*/) {}
        void construct(Solution& solution, const jm_preference* /*preference*/) { solution = 1; }
        void apply(jm::Move& /*move*/, Solution& /*solution*/, const Solution* /*mate*/) {}
        jm::Value value(const Solution& solution) { return solution; }
        std::string write(const Solution& /*solution*/, std::string_view /*format*/) { return ""; }
        void read(jm::File /*file*/, Solution& solution, jm::Sink /*warn*/) { solution = 1; }
    };
};

}  // namespace

JOURNEYMAN_DOMAIN(Empty)
