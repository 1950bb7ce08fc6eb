#include "cnh/learner.hpp"

JOURNEYMAN_LEARNER(cnh::Learner<cnh::Method::drl_moa>)
