vergence_module(hands IN vergence
    USES overlay scene shapes
    SOURCES hand_model.cpp hand_painter.cpp hands_in_front.cpp hints.cpp)
vergence_optimise(hand_painter.cpp)
