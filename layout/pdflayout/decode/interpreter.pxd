# The C types of interpreter.py, for the compiled build.

from pdflayout.decode.state cimport State

cdef class Interpreter(State):
    cdef public list paths, images, shadings, _path
    cdef public object damaged
    cdef object _bytes, _unknown, _compatibility, _forms_drawn
    cdef list _forms, _marks
    cdef set _textless

    cpdef _paint(self, int how)
    cdef Py_ssize_t _covered(self)
