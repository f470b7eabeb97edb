#pragma once

#include <cstdio>
#include <initializer_list>

#define GL_GLEXT_PROTOTYPES
#include <GLFW/glfw3.h>
#include <glm/gtc/type_ptr.hpp>

inline GLFWwindow* open_window() {
    glfwSetErrorCallback([](int, const char* message) { std::puts(message); });
    if (!glfwInit()) return nullptr;
    glfwWindowHint(GLFW_RESIZABLE, GLFW_FALSE);
    GLFWwindow* window = glfwCreateWindow(640, 400, "Tutorial", nullptr, nullptr);
    glfwMakeContextCurrent(window);
    return window;
}

/// A tiled floor, and a pyramid that serves as a lamp. The units are metres, and +Y is up.
inline void draw_scene(const glm::mat4& view, const glm::mat4& projection, bool lamp_on) {
    glClearColor(0.55F, 0.7F, 0.9F, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    glLoadMatrixf(glm::value_ptr(projection * view));

    glBegin(GL_QUADS);
    for (int x = -8; x < 8; ++x) {
        for (int z = -8; z < 8; ++z) {
            (x + z) % 2 ? glColor3f(0.3F, 0.35F, 0.4F) : glColor3f(0.45F, 0.5F, 0.55F);
            for (int corner : {0, 1, 3, 2}) glVertex3i(x + corner % 2, 0, z + corner / 2);
        }
    }
    glEnd();

    glBegin(GL_TRIANGLE_FAN);
    lamp_on ? glColor3f(1, 0.9F, 0.2F) : glColor3f(0.2F, 0.2F, 0.5F);
    glVertex3f(0, 1.8F, -4);
    glColor3f(0.1F, 0.1F, 0.2F);
    for (int corner : {0, 1, 3, 2, 0}) glVertex3i(corner % 2 * 2 - 1, 0, corner / 2 * 2 - 5);
    glEnd();
}
