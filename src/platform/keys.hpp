#pragma once

/// Mouse buttons and keys, by GLFW's numbers on every system. A key that prints is the ASCII character that its place
/// has on a US keyboard, with letters as capitals.
namespace vergence::detail::key {

constexpr int none = -1;

constexpr int left_button = 0;
constexpr int right_button = 1;
constexpr int middle_button = 2;
constexpr int last_button = 7;

constexpr int escape = 256;
constexpr int enter = 257;
constexpr int tab = 258;
constexpr int backspace = 259;
constexpr int del = 261;
constexpr int right = 262;
constexpr int left = 263;
constexpr int down = 264;
constexpr int up = 265;
constexpr int page_up = 266;
constexpr int page_down = 267;
constexpr int home = 268;
constexpr int end = 269;
constexpr int keypad_enter = 335;
constexpr int left_shift = 340;
constexpr int right_shift = 344;

}  // namespace vergence::detail::key
