# The C types of state.py, for the compiled build.

cdef class State:
    cdef public list shows
    cdef public bint invisible_text
    cdef object _resources, _actual_text, _font, _ctm, _clip, _tm, _hidden, _operators
    cdef list _saved, _spacing
    cdef double _size, _leading, _line_width, _x, _y
    cdef int _white, _tinted, _mode, _veils
    cdef bint _moved

    cpdef spend(self, operators)
    cdef _state(self)
    cdef _set_state(self, tuple state)
    cdef _numbers(self, bytes operands, int count)
    cdef _name(self, bytes operands)
