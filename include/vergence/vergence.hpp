#pragma once

// What most programs use. The headers for graphics APIs, OpenXR, panels and windows are included separately.

#include <vergence/arms.hpp>
#include <vergence/clutch.hpp>
#include <vergence/device_place.hpp>
#include <vergence/ik.hpp>
#include <vergence/interaction.hpp>
#include <vergence/log.hpp>
#include <vergence/session.hpp>
#include <vergence/simulator.hpp>
#include <vergence/version.hpp>
