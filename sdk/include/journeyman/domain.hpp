// Write a domain as a class, and export it with JOURNEYMAN_DOMAIN(Class). abi/domain.h and
// abi/domain_tables.h give each function's contract.
//
//   class Domain {                                    // One loaded, immutable instance.
//       static jm::DomainAbout about();
//       Domain(jm::Files files, const jm::Settings& settings, jm::Sink warn);
//                                                     // Or from a const jm::LoadRequest&.
//       jm::InstanceInfo info() const;
//       struct Solution;                              // Default-constructible.
//       class Context {                               // One thread's generator and scratch.
//           Context(const Domain& domain, jm::Host host, uint64_t seed);
//           void construct(Solution& solution, const jm_preference* preference);
//           jm::Value value(const Solution& solution);
//           static jm::Heuristics<Context, Solution> heuristics() {  // May take a const Domain&.
//               return {{"swap", JM_MUTATION, JM_USES_INTENSITY, &Context::swap},
//                       {"blend", JM_CROSSOVER, &Context::blend}};
//           }
//           void swap(jm::Move& move, Solution& solution);
//           void blend(jm::Move& move, Solution& solution, const Solution& mate);
//       };
//   };
//
// A Context that would rather choose the function itself lists its heuristics in info(), and has:
//   void apply(jm::Move& move, Solution& solution, const Solution* mate);
//
// Optional members must be public to be found. Put the class in an unnamed namespace, so that its
// own statics are never shared with another plugin's class of that name.
//
// Optional in Context, with what stands in for each:
//   std::string write(const Solution& solution, std::string_view format);  // No solution files.
//   void read(jm::File file, Solution& solution, jm::Sink warn);           // No starting solution.
//   void copy(const Solution& from, Solution& to);    // Assignment.
//   void adopt(const Solution& from, Solution& to);   // Assignment.
//   bool equal(const Solution& a, const Solution& b); // operator==.
//   jm::Value recompute(const Solution& solution);    // write(), then evaluate() in a new Context;
//                                                     // without those, value().
//   jm::Value evaluate(jm::File file, jm::Sink violation);
//                                                     // read(), whose warnings count as
//                                                     // violations, then recompute() or value().
//
// Optional tables, offered when Context has the members:
//   double distance(const Solution& a, const Solution& b);
//   double position_distance(const Solution& a, const Solution& b);
//   bool divide(Solution& solution, uint32_t part, uint32_t count, uint64_t seed);
//   void combine(jm::Span<const Solution* const> parts, Solution& result);
//   jm::Span<const int32_t> encode(const Solution& solution);
//   void decode(jm::Span<const int32_t> items, Solution& solution);
//   std::string json(const Solution& solution);
//   std::string summary(const Solution& solution);
//   void draw(const Solution& solution, jm::Canvas canvas);
// or when Domain has them:
//   static uint32_t recognise(jm::Files files);       // JM_FOREIGN, JM_READABLE or JM_RECOGNISED.
//   double cost_scale() const;
//   jm_matrix matrix(std::string_view name) const;    // Named in DomainAbout::matrices.
//   static std::string generate(uint64_t size, uint64_t seed, const jm::Settings& settings);
//   static std::vector<std::string> labels(jm::Files files);
#pragma once

#include "journeyman/detail/domain_tables.hpp"
#include "journeyman/domain_types.hpp"
#include "journeyman/preference.hpp"
#include "journeyman/random.hpp"
#include "journeyman/reader.hpp"

namespace jm {

template <class Domain>
const jm_plugin* domain_plugin() {
    return detail::entry_point<detail::DomainTables<Domain>>(JM_DOMAIN);
}

}  // namespace jm

#define JOURNEYMAN_DOMAIN(Domain) \
    const jm_plugin* journeyman_plugin() { return jm::domain_plugin<Domain>(); }
