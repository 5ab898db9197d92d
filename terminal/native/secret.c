/* Byte strings that are secret. */
#include "native.h"

static PyObject *xor_bytes(PyObject *module, PyObject *arguments)
{
    const uint8_t *left;
    const uint8_t *right;
    Py_ssize_t length;
    Py_ssize_t right_length;
    uint8_t *out;

    (void)module;
    if (!PyArg_ParseTuple(arguments, "y#y#", &left, &length, &right, &right_length) ||
        !native_check_length("the second operand", right_length, (size_t)length)) {
        return NULL;
    }
    PyObject *result = native_new_bytes(&out, (size_t)length);
    for (Py_ssize_t i = 0; result != NULL && i < length; i++) {
        out[i] = left[i] ^ right[i];
    }
    return result;
}

PyMethodDef native_secret_methods[] = {
    {"xor", xor_bytes, METH_VARARGS, "The exclusive or of two strings of one length."},
    {NULL, NULL, 0, NULL},
};
